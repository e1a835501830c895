# statewalk-mpi, where there is an MPI. It calls only the C interface.
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI 3.0 QUIET COMPONENTS CXX)
if(NOT MPI_CXX_FOUND)
  message(STATUS "No statewalk-mpi: it needs MPI 3.0 or newer")
  return()
endif()

file(GLOB mpi_sources CONFIGURE_DEPENDS mpi/*.cpp)
add_executable(statewalk-mpi ${mpi_sources})
target_compile_definitions(statewalk-mpi PRIVATE STATEWALK_VERSION="${PROJECT_VERSION}")
target_include_directories(statewalk-mpi PRIVATE .)
target_link_libraries(statewalk-mpi PRIVATE statewalk_cluster statewalk_problems statewalk_driver_hot
  statewalk_driver_cold statewalk::framework Boost::program_options MPI::MPI_CXX ${CMAKE_DL_LIBS})
set_target_properties(statewalk-mpi PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin
                                               INSTALL_RPATH_USE_LINK_PATH ON)
if(STATEWALK_QUICK_BUILD)
  set_target_properties(statewalk-mpi PROPERTIES UNITY_BUILD ON)
endif()
