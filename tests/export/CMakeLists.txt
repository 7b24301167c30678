garrison_test(export USES garrison-export garrison-store)

# These hand the exports to Godot, Mono, a compiler and validators. Debian's Python is the one that has jsonschema.
find_program(SYSTEM_PYTHON python3 HINTS /usr/bin)
if(SYSTEM_PYTHON)
    add_test(NAME engines COMMAND ${SYSTEM_PYTHON} -B -m unittest discover -v -s ${CMAKE_CURRENT_SOURCE_DIR}/engines)
    add_custom_target(test-engines DEPENDS garrison)
    set_property(TEST engines PROPERTY LABELS engines)
    set_property(TEST engines PROPERTY ENVIRONMENT GARRISON=$<TARGET_FILE:garrison>
        NODE_PATH=${PROJECT_BINARY_DIR}/node_modules XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/test-cache)
endif()
