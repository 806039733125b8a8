# A quick share of the random programs. test/random/README.md has the commands for a long run.
add_test(NAME random COMMAND ${TINCTURE_NODE} test/random/main.mjs --count 100 --reduce 1
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
add_test(NAME random_source
  COMMAND ${TINCTURE_NODE} test/random/main.mjs --style source --size 16 --forms generated --count 130 --reduce 1
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
add_test(NAME random_features
  COMMAND ${TINCTURE_NODE} test/random/main.mjs --features each --forms generated --first 37 --count 45 --reduce 1
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(random random_source random_features
  PROPERTIES ENVIRONMENT TINCTURE_BUILD=${PROJECT_BINARY_DIR})
