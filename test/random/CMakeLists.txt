# A quick share of the random programs. docs/testing.md has the command for a long run.
add_test(NAME random COMMAND ${TINCTURE_NODE} test/random/main.mjs --count 150 --reduce 1
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(random PROPERTIES ENVIRONMENT TINCTURE_BUILD=${PROJECT_BINARY_DIR})
