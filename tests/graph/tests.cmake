if(NOT TARGET statewalk)
  return()
endif()

add_test_plugin(labels_plugin ${CMAKE_CURRENT_LIST_DIR}/labels_plugin.cpp)

add_test_plugin(pictures_plugin ${CMAKE_CURRENT_LIST_DIR}/pictures_plugin.cpp)
target_compile_definitions(drivers_pictures_test PRIVATE PICTURES_PLUGIN="$<TARGET_FILE:pictures_plugin>")
add_dependencies(drivers_pictures_test pictures_plugin)

# The export is read back by Boost's own GraphML reader, which is not in its headers.
find_package(Boost 1.81 REQUIRED CONFIG COMPONENTS graph)
target_link_libraries(drivers_export_test PRIVATE Boost::graph)
target_compile_definitions(drivers_export_test PRIVATE LABELS_PLUGIN="$<TARGET_FILE:labels_plugin>")
add_dependencies(drivers_export_test labels_plugin)
