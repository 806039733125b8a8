# A few thousand operands for each operation. docs/testing.md has the command for a million.
add_test(NAME numbers COMMAND ${TINCTURE_NODE} test/numbers/main.mjs WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(numbers PROPERTIES ENVIRONMENT TINCTURE_BUILD=${PROJECT_BINARY_DIR})
