# The library as one WebAssembly module that exports the C API. js/build configures this with Emscripten.
cmake_minimum_required(VERSION 3.25)
project(tincture_wasm LANGUAGES CXX)

set(ABSEIL_SOURCE "" CACHE PATH "A source tree of abseil")
set(SPIRV_HEADERS /usr/include/spirv CACHE PATH "The folder that holds unified1/spirv.h")
cmake_path(GET PROJECT_SOURCE_DIR PARENT_PATH root)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# The folder above the headers would bring the host's C library with it.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
file(CREATE_LINK ${SPIRV_HEADERS} ${PROJECT_BINARY_DIR}/include/spirv SYMBOLIC)
include_directories(SYSTEM ${ABSEIL_SOURCE} ${PROJECT_BINARY_DIR}/include)
add_compile_options(-Oz -flto -DNDEBUG -fno-exceptions -fno-rtti -ffp-contract=off -fvisibility=hidden)

add_library(abseil OBJECT
  ${ABSEIL_SOURCE}/absl/container/internal/raw_hash_set.cc
  ${ABSEIL_SOURCE}/absl/hash/internal/city.cc
  ${ABSEIL_SOURCE}/absl/hash/internal/hash.cc
  ${ABSEIL_SOURCE}/absl/strings/ascii.cc
  ${ABSEIL_SOURCE}/absl/strings/charconv.cc
  ${ABSEIL_SOURCE}/absl/strings/internal/charconv_bigint.cc
  ${ABSEIL_SOURCE}/absl/strings/internal/charconv_parse.cc
  ${ABSEIL_SOURCE}/absl/strings/internal/memutil.cc
  ${ABSEIL_SOURCE}/absl/strings/numbers.cc
  ${ABSEIL_SOURCE}/absl/strings/str_cat.cc)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${root}/src/*.cc)
list(FILTER sources EXCLUDE REGEX "/src/(cli|spirv_tools|webgpu)/[^/]*$")
add_executable(tincture ${sources} runtime.cc)
target_include_directories(tincture PRIVATE ${root}/include ${root}/src)
set_target_properties(tincture PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(tincture PRIVATE abseil)

file(STRINGS ${root}/include/tincture/tincture_c.h declarations REGEX "^TINCTURE_API")
string(REGEX MATCHALL "tincture_[a-z_]+" exports "${declarations}")
list(JOIN exports ",_" exports)
# Linking at -O0 puts the stack first, where an overflow traps. It also keeps Emscripten from running Binaryen with
# flags that conda-forge's does not know. The objects are optimised together all the same.
set_target_properties(tincture PROPERTIES SUFFIX .wasm)
target_link_options(tincture PRIVATE -O0 -fno-exceptions --no-entry -sSTANDALONE_WASM -sASSERTIONS=0 -sFILESYSTEM=0
  -Wl,--Map=tincture.map,--wrap=strtod,--wrap=_ZNSt3__220__d2fixed_buffered_nEPcS0_dj
  -sSTACK_SIZE=1MB -sINITIAL_MEMORY=4MB -sALLOW_MEMORY_GROWTH
  -sEXPORTED_FUNCTIONS=_malloc,_free,_${exports})
