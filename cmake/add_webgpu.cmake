# tincture_add_webgpu(<target> <library>...)
#
# Adds a static library that implements tincture/webgpu.h. The libraries must give webgpu.h and its implementation:
# Dawn's target, say, or one that imports wgpu-native. Link your program to <target>, which brings the rest.
function(tincture_add_webgpu target)
  # The sources lie beside this file once it is installed.
  set(folder ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/webgpu)
  if(NOT EXISTS ${folder})
    set(folder ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../src/webgpu)
  endif()
  file(GLOB sources ${folder}/*.cc)
  add_library(${target} STATIC ${sources})
  target_compile_features(${target} PRIVATE cxx_std_20)
  target_link_libraries(${target} PUBLIC tincture::tincture ${ARGN})
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD ON)
endfunction()
