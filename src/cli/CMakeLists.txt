if(NOT TARGET SPIRV-Tools-static)
  find_package(SPIRV-Tools REQUIRED)
endif()
if(NOT TARGET CLI11::CLI11)
  find_package(CLI11 REQUIRED)
endif()
if(NOT TARGET nlohmann_json::nlohmann_json)
  find_package(nlohmann_json REQUIRED)
endif()
find_package(Threads REQUIRED)
set(spirv_tools $<IF:$<TARGET_EXISTS:SPIRV-Tools-static>,SPIRV-Tools-static,SPIRV-Tools>)

# All but main(), so that tests can use it.
file(GLOB cli_sources CONFIGURE_DEPENDS *.cc)
list(FILTER cli_sources EXCLUDE REGEX "/main.cc$")
add_library(tincture_cli STATIC ${cli_sources})
tincture_configure(tincture_cli)
target_link_libraries(tincture_cli
  PUBLIC tincture_internal ${spirv_tools}
  PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json Threads::Threads)

add_executable(tint main.cc)
add_executable(tincture::tint ALIAS tint)
tincture_configure(tint)
target_link_libraries(tint PRIVATE tincture_cli)
if(tincture_links_statically)
  target_link_options(tint PRIVATE -static-libstdc++ -static-libgcc LINKER:--gc-sections,--as-needed)
endif()
