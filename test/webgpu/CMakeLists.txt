# The tests of tincture/webgpu.h, as a project outside the checkout would build them. .ci/steps/30-package runs it.
cmake_minimum_required(VERSION 3.25)
project(tincture_webgpu_tests LANGUAGES C CXX)
find_package(GTest REQUIRED)
set(TINCTURE_WEBGPU_EXAMPLES ON)
add_subdirectory(../../examples examples)

set(shaders ../../examples/shaders)
add_host_program(webgpu_test.cc ${shaders}/powers.comp ${shaders}/triangle.vert
  append.comp both_ways.comp large_group.comp linked_list.comp point_size.vert sample_position.frag twins.comp
  two_outputs.frag)
target_compile_features(webgpu_test PRIVATE cxx_std_20)
target_link_libraries(webgpu_test PRIVATE GTest::gtest_main)
