add_executable(tincture_timing timing.cc)
tincture_configure(tincture_timing)
target_link_libraries(tincture_timing PRIVATE tincture_cli)

if(TINCTURE_BUILD_TESTS)
  find_package(benchmark REQUIRED)
  add_executable(tincture_bench stages.cc)
  tincture_configure(tincture_bench)
  target_compile_definitions(tincture_bench PRIVATE TINCTURE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(tincture_bench PRIVATE tincture_cli benchmark::benchmark)
endif()

# It measures the heap through glibc.
if(TINCTURE_BUILD_TESTS AND LINUX)
  add_executable(tincture_scaling scaling.cc)
  tincture_configure(tincture_scaling)
  target_include_directories(tincture_scaling PRIVATE ${PROJECT_SOURCE_DIR}/test)
  target_link_libraries(tincture_scaling PRIVATE tincture_cli)
endif()
