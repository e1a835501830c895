# What earlier releases promised. Only the install rules lay the build tree out as a prefix.
if(NOT TARGET statewalk OR NOT STATEWALK_INSTALL)
  return()
endif()

find_package(Python3 3.10 COMPONENTS Interpreter)
file(GLOB recordings CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*/recording.txt)
foreach(recording IN LISTS recordings)
  cmake_path(GET recording PARENT_PATH frozen)
  cmake_path(GET frozen FILENAME version)
  set(built ${CMAKE_CURRENT_BINARY_DIR}/release/${version})

  add_test(NAME release/${version}/build
           COMMAND ${CMAKE_COMMAND} -DRELEASE=${frozen} -DPREFIX=${PROJECT_BINARY_DIR} -DBUILT=${built}
                   "-DOPTIONS=-DBoost_DIR=${Boost_DIR};-Ddoctest_DIR=${doctest_DIR}"
                   -P ${CMAKE_CURRENT_LIST_DIR}/build.cmake)
  set_tests_properties(release/${version}/build PROPERTIES
    ENVIRONMENT "${same_compiler}" FIXTURES_SETUP release-${version})

  add_test(NAME release/${version}/replay
           COMMAND "${Python3_EXECUTABLE}" ${CMAKE_CURRENT_LIST_DIR}/replay.py
                   ${frozen} ${PROJECT_BINARY_DIR} ${built})
  set_tests_properties(release/${version}/replay PROPERTIES
    ENVIRONMENT "${same_compiler}"
    FIXTURES_REQUIRED release-${version} DISABLED $<NOT:$<BOOL:${Python3_FOUND}>>)
endforeach()

add_test(NAME release/comparer COMMAND "${Python3_EXECUTABLE}" ${CMAKE_CURRENT_LIST_DIR}/compare_test.py)
set_tests_properties(release/comparer PROPERTIES DISABLED $<NOT:$<BOOL:${Python3_FOUND}>>)
