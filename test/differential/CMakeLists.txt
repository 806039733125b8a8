# The differential runner, which docs/testing.md describes, and its Vulkan worker.
find_package(nlohmann_json REQUIRED)
find_package(spirv_cross_c_shared REQUIRED)
find_package(SPIRV-Tools REQUIRED)
find_package(Vulkan REQUIRED)

add_executable(tincture_vulkan_worker
  vulkan/describe.cc vulkan/device.cc vulkan/job.cc vulkan/main.cc vulkan/pipeline.cc)
tincture_unify(tincture_vulkan_worker)
target_compile_features(tincture_vulkan_worker PRIVATE cxx_std_20)
target_compile_options(tincture_vulkan_worker PRIVATE -Wall -Wextra -Wshadow)
target_link_libraries(tincture_vulkan_worker
  PRIVATE nlohmann_json::nlohmann_json spirv-cross-c-shared SPIRV-Tools-static Vulkan::Vulkan)
set_target_properties(tincture_vulkan_worker PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

function(add_differential_test name)
  add_test(NAME ${name} COMMAND ${TINCTURE_NODE} test/differential/main.mjs --strict ${ARGN} test/shaders
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT TINCTURE_BUILD=${PROJECT_BINARY_DIR})
endfunction()
add_differential_test(differential)
add_differential_test(differential_minified --only wgsl --runs 1 "--flags=--minify --rename-all")
# The pairs need a partner, or options that are for linking.
file(GLOB lone_shaders LIST_DIRECTORIES true ${PROJECT_SOURCE_DIR}/test/shaders/*)
list(FILTER lone_shaders EXCLUDE REGEX "/pairs$")
add_test(NAME differential_native
  COMMAND ${TINCTURE_NODE} test/differential/main.mjs --strict --only native --runs 1 ${lone_shaders}
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(differential_native PROPERTIES ENVIRONMENT TINCTURE_BUILD=${PROJECT_BINARY_DIR})

add_test(NAME hardening COMMAND ${TINCTURE_NODE} test/hardening.mjs WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(hardening PROPERTIES ENVIRONMENT TINCTURE_BUILD=${PROJECT_BINARY_DIR})

add_test(NAME differential_pairs COMMAND ${TINCTURE_NODE} test/differential/pairs.mjs --strict test/shaders/pairs
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(differential_pairs PROPERTIES ENVIRONMENT TINCTURE_BUILD=${PROJECT_BINARY_DIR})
