find_package(SQLiteCpp REQUIRED)
find_package(SQLite3 REQUIRED)

garrison_library(store PUBLIC garrison-layout PRIVATE SQLiteCpp SQLite::SQLite3)
