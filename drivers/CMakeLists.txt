# Static where there is such a library, so that an installed copy needs no Boost.
if(NOT DEFINED Boost_USE_STATIC_LIBS)
  set(Boost_USE_STATIC_LIBS ON)
  find_package(Boost 1.81 QUIET CONFIG COMPONENTS program_options)
  if(NOT TARGET Boost::program_options)
    unset(Boost_USE_STATIC_LIBS)
  endif()
endif()
find_package(Boost 1.81 REQUIRED CONFIG COMPONENTS program_options)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/drivers/template/")

add_executable(statewalk ${sources})
target_include_directories(statewalk PRIVATE .)
target_link_libraries(statewalk PRIVATE statewalk_problems statewalk::framework
                                        Boost::program_options ${CMAKE_DL_LIBS})
target_precompile_headers(statewalk PRIVATE ${STATEWALK_PRECOMPILED})
set_target_properties(statewalk PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin
                                           INSTALL_RPATH_USE_LINK_PATH ON)
set_source_files_properties(main.cpp PROPERTIES
  COMPILE_DEFINITIONS STATEWALK_VERSION="${PROJECT_VERSION}")

include(compile/layout.cmake)
include(help/describe.cmake)
include(export/embed.cmake)
include(template/embed.cmake)
