add_library(test-allocations OBJECT)
target_include_directories(test-allocations PUBLIC ${PROJECT_SOURCE_DIR})
garrison_sources(test-allocations)
