find_package(Python3 3.10 COMPONENTS Interpreter)
if(TARGET statewalk AND Python3_FOUND)
  add_test(NAME play/terminal COMMAND "${Python3_EXECUTABLE}" -B
           ${CMAKE_CURRENT_LIST_DIR}/terminal_test.py $<TARGET_FILE:statewalk>)
endif()
