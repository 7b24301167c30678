find_package(SQLiteCpp REQUIRED)
find_package(SQLite3 REQUIRED)

garrison_library(store PUBLIC garrison-files PRIVATE SQLiteCpp SQLite::SQLite3)
garrison_quick_to_compile(garrison-store)
