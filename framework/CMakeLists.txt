find_package(Boost 1.81 REQUIRED CONFIG)
find_package(Threads REQUIRED)

add_library(statewalk_framework STATIC src/plugin/registration.cpp)
add_library(statewalk::framework ALIAS statewalk_framework)
target_compile_features(statewalk_framework PUBLIC cxx_std_20)
target_include_directories(statewalk_framework
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(statewalk_framework PUBLIC Boost::headers Threads::Threads)
set_target_properties(statewalk_framework PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
  EXPORT_NAME framework)
target_compile_definitions(statewalk_framework PRIVATE STATEWALK_VERSION="${PROJECT_VERSION}")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} src/*.cpp)
list(REMOVE_ITEM sources src/plugin/registration.cpp)
set(cluster_sources ${sources})
list(FILTER cluster_sources INCLUDE REGEX "^src/search/cluster/")
list(REMOVE_ITEM sources ${cluster_sources})
set(parts statewalk_framework_hot statewalk_framework_cold statewalk_cluster)
if(STATEWALK_QUICK_BUILD)
  file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
  add_library(statewalk_precompiled OBJECT ${CMAKE_CURRENT_BINARY_DIR}/precompiled.cpp)
  set_target_properties(statewalk_precompiled PROPERTIES
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  target_precompile_headers(statewalk_precompiled PRIVATE
    <filesystem> <mutex> <thread> <statewalk/plugin.hpp>)
  list(APPEND parts statewalk_precompiled)
endif()
_statewalk_add_hot_and_cold(statewalk_framework "^src/(check|graph|space)/" ${sources})
target_sources(statewalk_framework PRIVATE
  $<TARGET_OBJECTS:statewalk_framework_hot> $<TARGET_OBJECTS:statewalk_framework_cold>)

# Only statewalk-mpi links this.
_statewalk_add_folders(statewalk_cluster ${cluster_sources})
set_target_properties(statewalk_cluster PROPERTIES EXCLUDE_FROM_ALL ON)

foreach(part IN LISTS parts)
  target_compile_features(${part} PRIVATE cxx_std_20)
  target_include_directories(${part} PRIVATE include src)
  target_link_libraries(${part} PRIVATE Boost::headers Threads::Threads)
  _statewalk_optimise_by_default(${part})
endforeach()
