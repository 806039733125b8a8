cmake_minimum_required(VERSION 3.25)
project(tincture VERSION 0.1.0 LANGUAGES CXX)

find_package(absl REQUIRED)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/*.cc)
list(FILTER core_sources EXCLUDE REGEX "/src/cli/")
add_library(tincture ${core_sources})
target_compile_features(tincture PUBLIC cxx_std_20)
target_include_directories(tincture PUBLIC include PRIVATE src)
target_compile_options(tincture PRIVATE -Wall -Wextra -fno-exceptions -fno-rtti)
target_link_libraries(tincture PRIVATE absl::flat_hash_map)
