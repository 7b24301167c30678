add_library(test-stage STATIC)
target_link_libraries(test-stage PUBLIC garrison-ai garrison-bake PRIVATE nlohmann_json::nlohmann_json)
garrison_sources(test-stage)
target_compile_options(test-stage PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
