# What an author meets first. installed.sh does the rest, from .ci/run.
if(NOT TARGET statewalk)
  return()
endif()

add_test(NAME package/new COMMAND bash ${CMAKE_CURRENT_LIST_DIR}/new.sh $<TARGET_FILE:statewalk>)
set_tests_properties(package/new PROPERTIES ENVIRONMENT "${same_compiler}")
