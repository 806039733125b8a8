find_package(GTest REQUIRED)

# The time goes into the library and the drivers, so optimising the tests would only make them slow to compile.
if(NOT MSVC)
  add_compile_options(-O0)
endif()

find_path(TINCTURE_GRAMMAR_DIR spirv.core.grammar.json PATH_SUFFIXES spirv/unified1 REQUIRED)

function(add_unit_tests name)
  add_executable(${name} ${ARGN})
  tincture_configure(${name})
  target_include_directories(${name} PRIVATE .)
  target_compile_definitions(${name} PRIVATE TINCTURE_TEST_DIR="${CMAKE_CURRENT_SOURCE_DIR}"
    TINCTURE_GRAMMAR_DIR="${TINCTURE_GRAMMAR_DIR}" TINCTURE_COMMAND_DIR="$<TARGET_FILE_DIR:tint>")
  target_link_libraries(${name} PRIVATE tincture_cli GTest::gtest_main)
endfunction()

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cc)
add_unit_tests(unit_tests ${unit_sources})
add_dependencies(unit_tests tint)
tincture_unify(unit_tests)
add_test(NAME unit COMMAND unit_tests --gtest_brief=1)

# `cmake --build build --target input_test` builds unit/input_test.cc alone.
foreach(source IN LISTS unit_sources)
  cmake_path(GET source STEM name)
  add_unit_tests(${name} EXCLUDE_FROM_ALL ${source})
  set_target_properties(${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endforeach()

foreach(runner golden_tests pass_tests round_trip)
  add_executable(${runner} ${runner}.cc)
  tincture_configure(${runner})
  target_link_libraries(${runner} PRIVATE tincture_cli)
endforeach()
add_test(NAME layers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_layers_test)
add_test(NAME passes COMMAND pass_tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
add_test(NAME round_trip COMMAND round_trip test/golden test/run test/shaders WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
add_test(NAME golden COMMAND golden_tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

find_program(TINCTURE_NODE node REQUIRED)
foreach(runner validate run pipelines helper_loops source_maps)
  add_test(NAME ${runner} COMMAND ${TINCTURE_NODE} test/${runner}.mjs WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${runner} PROPERTIES ENVIRONMENT TINCTURE_BUILD=${PROJECT_BINARY_DIR})
endforeach()

foreach(folder differential numbers random)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  endif()
endforeach()
