find_package(SQLiteCpp REQUIRED)
garrison_test(store USES garrison-store SQLiteCpp)
