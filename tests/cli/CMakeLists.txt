garrison_test(cli USES garrison-host garrison-store Qt6::Gui)
add_dependencies(test-cli garrison)
target_compile_definitions(test-cli PRIVATE GARRISON_PROGRAM="$<TARGET_FILE:garrison>")
