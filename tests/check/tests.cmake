# The judge program that drivers/stress_test.cpp puts under stress.
if(TARGET drivers_stress_test)
  add_executable(contestant ${CMAKE_CURRENT_LIST_DIR}/contestant.cpp)
  target_compile_features(contestant PRIVATE cxx_std_20)
  set_target_properties(contestant PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_dependencies(drivers_stress_test contestant)
endif()
