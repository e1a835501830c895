# Tells the command where the headers and the library are, from its own folder. The build tree gets
# links at the same places, so one rule finds them there and in any prefix.
include(GNUInstallDirs)
set(library_name ${CMAKE_STATIC_LIBRARY_PREFIX}statewalk_framework${CMAKE_STATIC_LIBRARY_SUFFIX})
file(RELATIVE_PATH include_path ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(RELATIVE_PATH library_folder ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})

set(bin ${PROJECT_BINARY_DIR}/bin)
file(MAKE_DIRECTORY ${bin}/${include_path} ${bin}/${library_folder})
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/framework/include/statewalk ${bin}/${include_path}/statewalk SYMBOLIC)
file(CREATE_LINK ${PROJECT_BINARY_DIR}/framework/${library_name} ${bin}/${library_folder}/${library_name} SYMBOLIC)

# To name one of the compiler's own folders would upset their order.
get_target_property(boost_include Boost::headers INTERFACE_INCLUDE_DIRECTORIES)
if(boost_include STREQUAL "/usr/include" OR boost_include IN_LIST CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES)
  set(boost_include "")
endif()

file(CONFIGURE OUTPUT generated/layout.hpp @ONLY CONTENT [[
#pragma once

#include <string_view>

namespace statewalk::driver::layout {
inline constexpr std::string_view include = R"(@include_path@)";
inline constexpr std::string_view library = R"(@library_folder@/@library_name@)";
inline constexpr std::string_view boost_include = R"(@boost_include@)";
}
]])
