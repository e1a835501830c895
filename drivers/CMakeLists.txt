# Static, so that the command starts sooner and an installed copy needs no Boost.
set(Boost_USE_STATIC_LIBS ON)
find_package(Boost 1.81 REQUIRED CONFIG COMPONENTS program_options)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/templates?/")

# commands/NAME.cpp defines NAME_command().
file(GLOB command_sources CONFIGURE_DEPENDS commands/*.cpp)
foreach(source IN LISTS command_sources)
  get_filename_component(name ${source} NAME_WE)
  string(APPEND declarations "Command ${name}_command();\n")
  string(APPEND calls "${name}_command(), ")
endforeach()
file(CONFIGURE OUTPUT commands.cpp CONTENT [[
#include "command.hpp"
namespace statewalk::driver {
@declarations@
std::vector<Command> all_commands() { return {@calls@}; }
}
]] @ONLY)

add_executable(statewalk ${sources} ${CMAKE_CURRENT_BINARY_DIR}/commands.cpp)
target_include_directories(statewalk PRIVATE . ${PROJECT_SOURCE_DIR}/framework/src)
target_link_libraries(statewalk PRIVATE statewalk_problems statewalk::framework
                                        Boost::program_options ${CMAKE_DL_LIBS})
set_target_properties(statewalk PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set_source_files_properties(main.cpp PROPERTIES
  COMPILE_DEFINITIONS STATEWALK_VERSION="${PROJECT_VERSION}")

include(export/embed.cmake OPTIONAL)
file(GLOB part_scripts CONFIGURE_DEPENDS */part.cmake)
foreach(script IN LISTS part_scripts)
  include(${script})
endforeach()
