if(NOT TARGET CLI11::CLI11)
  find_package(CLI11 REQUIRED)
endif()
if(NOT TARGET nlohmann_json::nlohmann_json)
  find_package(nlohmann_json REQUIRED)
endif()
find_package(Threads REQUIRED)

# All but main(), so that tests can use it.
file(GLOB cli_sources CONFIGURE_DEPENDS *.cc)
list(FILTER cli_sources EXCLUDE REGEX "/main.cc$")
add_library(tincture_cli STATIC ${cli_sources})
tincture_configure(tincture_cli)
tincture_unify(tincture_cli)
target_link_libraries(tincture_cli
  PUBLIC tincture_spirv_tools
  PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json Threads::Threads)

add_executable(tint main.cc)
add_executable(tincture::tint ALIAS tint)
tincture_configure(tint)
target_link_libraries(tint PRIVATE tincture_cli)

# Loading shared libraries would double the time that the command takes on a small shader.
if(tincture_links_statically AND NOT abseil_for_programs MATCHES "^absl::" AND TARGET SPIRV-Tools-static
   AND NOT CMAKE_CROSSCOMPILING)
  include(CheckCXXSourceRuns)
  set(CMAKE_REQUIRED_FLAGS -fPIE)
  set(CMAKE_REQUIRED_LINK_OPTIONS -static-pie LINKER:--gc-sections,-z,pack-relative-relocs)
  set(CMAKE_REQUIRED_QUIET ON)
  check_cxx_source_runs("#include <thread>\nint main() { std::thread([] {}).join(); }" TINCTURE_STATIC_PIE_RUNS)
  if(TINCTURE_STATIC_PIE_RUNS)
    target_link_options(tint PRIVATE ${CMAKE_REQUIRED_LINK_OPTIONS})
  endif()
endif()
