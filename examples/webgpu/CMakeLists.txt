# Programs that use tincture/webgpu.h. CMAKE_PREFIX_PATH may name the folder where wgpu-native is.
find_path(WEBGPU_INCLUDE webgpu.h PATH_SUFFIXES webgpu REQUIRED)
find_library(WEBGPU_LIBRARY NAMES wgpu_native webgpu_dawn REQUIRED)
add_library(webgpu INTERFACE)
target_include_directories(webgpu SYSTEM INTERFACE ${WEBGPU_INCLUDE})
target_link_libraries(webgpu INTERFACE ${WEBGPU_LIBRARY})
tincture_add_webgpu(tincture_webgpu webgpu)

add_library(host host.c)
target_include_directories(host PUBLIC .)
target_link_libraries(host PUBLIC tincture_webgpu)

# add_host_program(<source> <shader>...): each GLSL shader becomes a header with its SPIR-V.
function(add_host_program source)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_include_directories(${name} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${name} PRIVATE host)
  foreach(shader IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH shader)
    cmake_path(GET shader FILENAME file)
    string(MAKE_C_IDENTIFIER ${file} array)
    add_custom_command(OUTPUT ${file}.h DEPENDS ${shader}
      COMMAND glslangValidator --quiet -V --target-env vulkan1.1 --vn ${array} ${shader} -o ${file}.h)
    target_sources(${name} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${file}.h)
  endforeach()
endfunction()

add_host_program(compute.c ../shaders/powers.comp)
add_host_program(triangle.c ../shaders/triangle.vert ../shaders/triangle.frag)
