# The install rules, the CMake package, and the .deb and .tar.gz.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS statewalk_framework EXPORT statewalk INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY framework/include/ TYPE INCLUDE)
if(TARGET statewalk)
  install(TARGETS statewalk EXPORT statewalk)
  # With the puzzles beside it, the manual's commands work as printed.
  install(DIRECTORY docs problems TYPE DOC PATTERN CMakeLists.txt EXCLUDE)
  install(FILES README.md TYPE DOC)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/share/man/ TYPE MAN)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/share/bash-completion ${PROJECT_BINARY_DIR}/share/zsh TYPE DATA)
endif()
# If it has been built. It is tied to one MPI, so the .deb and the .tar.gz leave it out.
if(TARGET statewalk-mpi)
  install(TARGETS statewalk-mpi OPTIONAL COMPONENT mpi)
endif()

# The build tree is laid out as a prefix too, so that plugins can be built against a checkout.
set(package_in_build ${PROJECT_BINARY_DIR}/lib/cmake/statewalk)
set(package_in_prefix ${CMAKE_INSTALL_LIBDIR}/cmake/statewalk)
foreach(file IN ITEMS statewalkConfig.cmake statewalkPlugin.cmake)
  configure_file(${CMAKE_CURRENT_LIST_DIR}/${file} ${package_in_build}/${file} COPYONLY)
endforeach()
write_basic_package_version_file(${package_in_build}/statewalkConfigVersion.cmake
                                 COMPATIBILITY SameMajorVersion)
export(EXPORT statewalk NAMESPACE statewalk:: FILE ${package_in_build}/statewalkTargets.cmake)

install(EXPORT statewalk NAMESPACE statewalk:: FILE statewalkTargets.cmake
        DESTINATION ${package_in_prefix})
install(FILES ${package_in_build}/statewalkConfig.cmake
              ${package_in_build}/statewalkConfigVersion.cmake
              ${package_in_build}/statewalkPlugin.cmake
        DESTINATION ${package_in_prefix})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_PACKAGE_CONTACT "The statewalk developers")
  set(CPACK_PACKAGE_DESCRIPTION
      "The statewalk command, and the library and CMake package for writing puzzles.")
  set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} ${PROJECT_NAME} Unspecified /)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_IGNORE_FILES /\\.git/ /__pycache__/ ${PROJECT_SOURCE_DIR}/build)
  set(CPACK_VERBATIM_VARIABLES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libboost1.81-dev | libboost-dev (>= 1.81)")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cmake (>= 3.25), g++ (>= 4:12), make, graphviz")
  include(CPack)
endif()
