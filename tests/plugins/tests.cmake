# The libraries that drivers/plugins_test.cpp and drivers/faults_test.cpp load.
if(NOT TARGET statewalk)
  return()
endif()

function(add_test_plugin name source)
  statewalk_add_plugin(${name} plugins/${source})
  target_compile_options(${name} PRIVATE -O0 ${ARGN})
  set_target_properties(${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY plugins)
  add_dependencies(drivers_plugins_test ${name})
endfunction()

add_test_plugin(countdown countdown.cpp)
add_test_plugin(unruly unruly.cpp)
add_dependencies(drivers_faults_test unruly)
add_test_plugin(no_plugin stub.cpp)
add_test_plugin(other_version stub.cpp -DOTHER_VERSION)
add_test_plugin(other_library stub.cpp -D_GLIBCXX_DEBUG)
add_test_plugin(throws_at_once stub.cpp -DTHROWS_AT_ONCE)
