# tincture_add_wgsl(<target> [SOURCES <file>...] [LINK <name> <file> [<file>]]
#                   [OUTPUT_DIRECTORY <folder>] [OPTIONS <flag>...] [REFLECT] [HEADER])
#
# Adds a target, built by default, that translates each NAME.spv or NAME.spvasm of SOURCES to NAME.wgsl, and links the
# stages after LINK into <name>.wgsl. REFLECT writes NAME.json too. OPTIONS are flags of the command. The folder is
# <target> in the current build folder by default. The target's property TINCTURE_OUTPUTS lists the files.
#
# HEADER writes NAME.wgsl.h, which holds the array NAME_wgsl. A program that links to <target> can include it.
#
# When cross-compiling, set TINCTURE_COMMAND to the host's tint.
function(tincture_add_wgsl target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "REFLECT;HEADER" "OUTPUT_DIRECTORY" "SOURCES;LINK;OPTIONS")
  list(LENGTH arg_LINK link_length)
  if(arg_UNPARSED_ARGUMENTS OR NOT link_length MATCHES "^[023]$" OR NOT (arg_SOURCES OR link_length))
    message(FATAL_ERROR "usage: tincture_add_wgsl(<target> [SOURCES <file>...] [LINK <name> <file> [<file>]] "
                        "[OUTPUT_DIRECTORY <folder>] [OPTIONS <flag>...] [REFLECT] [HEADER])")
  endif()
  if(TINCTURE_COMMAND)
    set(command ${TINCTURE_COMMAND})
  elseif(TARGET tincture::tint)
    set(command $<TARGET_FILE:tincture::tint>)
  else()
    message(FATAL_ERROR "tincture_add_wgsl needs the command: turn on TINCTURE_BUILD_COMMAND, or set TINCTURE_COMMAND")
  endif()
  if(NOT arg_OUTPUT_DIRECTORY)
    set(arg_OUTPUT_DIRECTORY ${target})
  endif()
  cmake_path(ABSOLUTE_PATH arg_OUTPUT_DIRECTORY BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} OUTPUT_VARIABLE folder)

  # A target file is found as sources are, and a change to it translates again.
  set(options)
  set(option_files)
  foreach(option IN LISTS arg_OPTIONS)
    if(option MATCHES "^(--target=)?([^-].*\\.json)$")
      cmake_path(ABSOLUTE_PATH CMAKE_MATCH_2 OUTPUT_VARIABLE file)
      set(option ${CMAKE_MATCH_1}${file})
      list(APPEND option_files ${file})
    endif()
    list(APPEND options ${option})
  endforeach()

  set(all_outputs)
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(GET source FILENAME name)
    string(REGEX REPLACE "\\.spv(asm)?$" "" name "${name}")
    _tincture_add_translation(${name} "" ${source})
  endforeach()
  if(link_length)
    list(POP_FRONT arg_LINK name)
    _tincture_add_translation(${name} --link ${arg_LINK})
  endif()

  if(arg_HEADER)
    add_library(${target} INTERFACE ${all_outputs})
    target_include_directories(${target} INTERFACE ${folder})
  else()
    add_custom_target(${target} ALL DEPENDS ${all_outputs})
  endif()
  set_target_properties(${target} PROPERTIES TINCTURE_OUTPUTS "${all_outputs}")
endfunction()

# One run of the command for tincture_add_wgsl, whose variables it reads. It adds to all_outputs.
function(_tincture_add_translation name flags)
  set(inputs)
  foreach(input IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH input)
    list(APPEND inputs ${input})
  endforeach()
  set(outputs ${folder}/${name}.wgsl)
  if(arg_HEADER)
    string(APPEND outputs .h)
  endif()
  if(outputs IN_LIST all_outputs)
    message(FATAL_ERROR "tincture_add_wgsl: two sources of ${target} would both be ${name}.wgsl")
  endif()
  list(APPEND flags ${options} --format wgsl -o ${outputs})
  if(arg_REFLECT)
    list(APPEND outputs ${folder}/${name}.json)
    list(APPEND flags --reflect ${folder}/${name}.json)
  endif()
  add_custom_command(
    OUTPUT ${outputs}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
    COMMAND ${command} ${flags} ${inputs}
    DEPENDS ${inputs} ${option_files} ${command}
    COMMENT "Translating ${name} to WGSL"
    VERBATIM)
  set(all_outputs ${all_outputs} ${outputs} PARENT_SCOPE)
endfunction()
