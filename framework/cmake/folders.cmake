# How the project's own sources are compiled. Parsing the same headers and instantiating the same
# templates for each small file would be most of the build.

# Every target that uses the one precompiled header must be compiled alike. Hidden, because each
# plugin links its own private copy of the parts of the framework that it uses.
function(_statewalk_compile_alike target)
  set_target_properties(${target} PROPERTIES
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  if(STATEWALK_QUICK_BUILD)
    target_precompile_headers(${target} REUSE_FROM statewalk_precompiled)
  endif()
endfunction()

# Adds `sources` to an object library, each folder's as one unit. So two files of a folder may not
# give one name to different things, even in unnamed namespaces.
function(_statewalk_add_folders target)
  add_library(${target} OBJECT ${ARGN})
  _statewalk_compile_alike(${target})
  # A subproject leaves the option unset, since a precompiled header can upset its parent's tools.
  if(STATEWALK_QUICK_BUILD OR NOT DEFINED STATEWALK_QUICK_BUILD)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  endif()
  foreach(source IN LISTS ARGN)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME folder)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
  endforeach()
endfunction()

# The same as two libraries, NAME_hot and NAME_cold. The sources that match `cold` spend too little
# time to repay full optimisation.
function(_statewalk_add_hot_and_cold name cold)
  set(hot_sources ${ARGN})
  set(cold_sources ${ARGN})
  list(FILTER hot_sources EXCLUDE REGEX ${cold})
  list(FILTER cold_sources INCLUDE REGEX ${cold})
  _statewalk_add_folders(${name}_hot ${hot_sources})
  _statewalk_add_folders(${name}_cold ${cold_sources})
  if(STATEWALK_QUICK_BUILD AND CMAKE_CXX_FLAGS_RELEASE MATCHES "-O[23]")
    target_compile_options(${name}_cold PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
endfunction()
