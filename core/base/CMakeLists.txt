garrison_library(base PUBLIC glm::glm fmt::fmt tl::expected)
target_include_directories(garrison-base PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_compile_definitions(garrison-base PUBLIC GARRISON_VERSION="${PROJECT_VERSION}")
