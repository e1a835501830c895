# Static where there is such a library, so that an installed copy needs no Boost.
if(NOT DEFINED Boost_USE_STATIC_LIBS)
  set(Boost_USE_STATIC_LIBS ON)
  find_package(Boost 1.81 QUIET CONFIG COMPONENTS program_options)
  if(NOT TARGET Boost::program_options)
    unset(Boost_USE_STATIC_LIBS)
  endif()
endif()
find_package(Boost 1.81 REQUIRED CONFIG COMPONENTS program_options)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(FILTER sources EXCLUDE REGEX "^(mpi/|template/|main\\.cpp$)")
list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
# Only the code that runs for every case of a large batch is hot.
_statewalk_add_hot_and_cold(statewalk_driver "/drivers/(compile|export|help|play|solve|stress)/[^/]*$"
                            ${sources})

add_executable(statewalk main.cpp)
target_compile_definitions(statewalk PRIVATE STATEWALK_VERSION="${PROJECT_VERSION}")
target_link_libraries(statewalk PRIVATE statewalk_problems statewalk_driver_hot
                                        statewalk_driver_cold ${CMAKE_DL_LIBS})
set_target_properties(statewalk PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin
                                           INSTALL_RPATH_USE_LINK_PATH ON)
foreach(target IN ITEMS statewalk statewalk_driver_hot statewalk_driver_cold)
  target_include_directories(${target} PRIVATE .)
  target_include_directories(${target} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
  target_link_libraries(${target} PRIVATE statewalk::framework Boost::program_options)
endforeach()

include(compile/layout.cmake)
include(help/describe.cmake)
include(export/embed.cmake)
include(template/embed.cmake)
include(mpi/driver.cmake)
