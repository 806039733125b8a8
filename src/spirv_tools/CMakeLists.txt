if(NOT TARGET SPIRV-Tools-static)
  find_package(SPIRV-Tools REQUIRED GLOBAL)
endif()

add_library(tincture_spirv_tools STATIC spirv_tools.cc)
tincture_configure(tincture_spirv_tools)
target_link_libraries(tincture_spirv_tools
  PUBLIC tincture_internal $<IF:$<TARGET_EXISTS:SPIRV-Tools-static>,SPIRV-Tools-static,SPIRV-Tools>)
