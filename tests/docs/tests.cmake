# The manual's examples and pages.
if(NOT TARGET statewalk)
  return()
endif()

# docs/examples/NAME.cpp becomes build/examples/NAME.so if it is a plugin, else build/examples/NAME.
# A program must succeed. Either must print NAME.out, if there is one; a plugin is given NAME.in.
file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/examples/*.cpp)
file(GLOB example_answers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/examples/*.out)
foreach(source IN LISTS examples)
  cmake_path(GET source STEM name)
  cmake_path(REMOVE_EXTENSION source OUTPUT_VARIABLE stem)
  set(target example_${name})
  set(check)
  if(${stem}.out IN_LIST example_answers)
    set(check ${compare} ${stem}.out)
  endif()

  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  file(READ ${source} text)
  if(text MATCHES "STATEWALK_PLUGIN\\([^\"]*\"([^\"]+)\"")
    add_test_plugin(${target} ${source})
    set(arguments list)
    if(check)
      set(arguments solve ${CMAKE_MATCH_1} ${stem}.in)
      add_flags_test(${name} ${CMAKE_MATCH_1} ${stem}.in --plugin $<TARGET_FILE:${target}>)
    endif()
    set(command $<TARGET_FILE:statewalk> ${arguments} --plugin $<TARGET_FILE:${target}>)
  else()
    add_executable(${target} ${source})
    target_compile_options(${target} PRIVATE ${least_optimisation})
    if(name MATCHES "_test$")
      target_link_libraries(${target} PRIVATE test_support)
    else()
      target_link_libraries(${target} PRIVATE statewalk::framework)
    endif()
    set(command $<TARGET_FILE:${target}>)
  endif()
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name}
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)
  add_test(NAME examples/${name} COMMAND ${check} ${command})
endforeach()

add_dependencies(drivers_games_test example_noughts example_stones example_token)

find_package(Python3 3.10 COMPONENTS Interpreter)
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
foreach(page IN LISTS pages)
  cmake_path(GET page STEM name)
  add_test(NAME docs/${name}
           COMMAND "${Python3_EXECUTABLE}" ${CMAKE_CURRENT_LIST_DIR}/run.py ${PROJECT_BINARY_DIR} ${page})
  set_tests_properties(docs/${name} PROPERTIES
    ENVIRONMENT "${same_compiler}" DISABLED $<NOT:$<BOOL:${Python3_FOUND}>>)
endforeach()
add_test(NAME docs/runner COMMAND "${Python3_EXECUTABLE}" ${CMAKE_CURRENT_LIST_DIR}/run_test.py)
set_tests_properties(docs/runner PROPERTIES DISABLED $<NOT:$<BOOL:${Python3_FOUND}>>)
