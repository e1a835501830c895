# The exported page, in a real browser.
if(NOT TARGET statewalk)
  return()
endif()

find_package(Python3 3.10 COMPONENTS Interpreter)
add_test(NAME browser/viewer
         COMMAND "${Python3_EXECUTABLE}" -B ${CMAKE_CURRENT_LIST_DIR}/viewer_test.py
                 $<TARGET_FILE:statewalk> $<TARGET_FILE:labels_plugin>
                 $<TARGET_FILE:pictures_plugin>)
set_tests_properties(browser/viewer PROPERTIES
  SKIP_RETURN_CODE 77 TIMEOUT 400 DISABLED $<NOT:$<BOOL:${Python3_FOUND}>>)
