# A project that uses Tincture. It takes an installed copy, or fetches one if TINCTURE_GIT_URL is set.
cmake_minimum_required(VERSION 3.25)
project(tincture_examples LANGUAGES C CXX)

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
endif()
