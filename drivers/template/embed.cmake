# Embeds the files that `statewalk new` writes, as initialisers of {name, text}.
set(initialisers "")
foreach(name IN ITEMS CMakeLists.txt my-puzzle.cpp sample.in sample.out)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/${name})
  file(READ ${CMAKE_CURRENT_LIST_DIR}/${name} text)
  string(APPEND initialisers "{\"${name}\", R\"file(${text})file\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/template_files.inc CONTENT "@initialisers@" @ONLY)
