# A project that uses Tincture. It takes an installed copy, or fetches one if TINCTURE_GIT_URL is set.
cmake_minimum_required(VERSION 3.25)
project(tincture_examples LANGUAGES C CXX)
option(TINCTURE_WEBGPU_EXAMPLES "Build the examples that need an implementation of webgpu.h" OFF)

if(TINCTURE_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(tincture GIT_REPOSITORY ${TINCTURE_GIT_URL} GIT_TAG ${TINCTURE_GIT_TAG})
  FetchContent_MakeAvailable(tincture)
elseif(NOT TARGET tincture::tincture)
  find_package(tincture 0.1 REQUIRED)
endif()

add_executable(translate_c translate.c)
target_link_libraries(translate_c PRIVATE tincture::tincture)

add_executable(translate_cpp translate.cc)
target_link_libraries(translate_cpp PRIVATE tincture::tincture)

# A fetched copy has the command only with TINCTURE_BUILD_COMMAND=ON.
if(TARGET tincture::tint)
  tincture_add_wgsl(example_shaders SOURCES shaders/blur.spvasm OPTIONS --push-constant-slot 1:0 REFLECT)

  foreach(stage vert frag)
    set(source ${CMAKE_CURRENT_SOURCE_DIR}/shaders/triangle.${stage})
    add_custom_command(OUTPUT triangle.${stage}.spv DEPENDS ${source}
      COMMAND glslangValidator --quiet -V ${source} -o triangle.${stage}.spv)
  endforeach()
  set(triangle ${CMAKE_CURRENT_BINARY_DIR}/triangle)
  tincture_add_wgsl(triangle_shaders LINK triangle ${triangle}.vert.spv ${triangle}.frag.spv HEADER
    OPTIONS --target device.json --color-targets bgra8unorm)
  add_executable(embedded embedded.c)
  target_link_libraries(embedded PRIVATE triangle_shaders)
  # A linter would not find the header before the build.
  set_target_properties(embedded PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endif()

if(TINCTURE_WEBGPU_EXAMPLES)
  add_subdirectory(webgpu)
endif()
