# Makes the viewer's page, with its styles and scripts inline, into two string constants.
block()
  set(viewer ${CMAKE_CURRENT_LIST_DIR}/viewer)
  function(read_viewer variable)
    list(TRANSFORM ARGN PREPEND ${viewer}/)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
    set(whole "")
    foreach(file IN LISTS ARGN)
      file(READ ${file} text)
      string(APPEND whole "${text}")
    endforeach()
    set(${variable} "${whole}" PARENT_SCOPE)
  endfunction()

  read_viewer(STYLE viewer.css)
  read_viewer(SCRIPT model.js outline.js overview.js details.js main.js)
  read_viewer(page page.html)
  set(DATA ")page\";\ninline constexpr std::string_view after_data = R\"page(")
  string(CONFIGURE "${page}" PAGE @ONLY)
  file(CONFIGURE OUTPUT generated/viewer_page.hpp @ONLY CONTENT [[
#pragma once
#include <string_view>
namespace statewalk::driver::viewer_page {
inline constexpr std::string_view before_data = R"page(@PAGE@)page";
}
]])
endblock()
