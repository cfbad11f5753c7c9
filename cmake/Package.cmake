# What a desktop needs beside the programs, and the Debian package.
install(FILES LICENSE NOTICE README.md DESTINATION share/doc/tellurion)
install(DIRECTORY docs DESTINATION share/doc/tellurion)
if(TELLURION_VIEWER)
  install(FILES packaging/tellurion.desktop DESTINATION share/applications)
  install(FILES packaging/file-types.xml DESTINATION share/mime/packages RENAME tellurion.xml)
  install(FILES data/icon.svg DESTINATION share/icons/hicolor/scalable/apps RENAME tellurion.svg)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME tellurion)
set(CPACK_PACKAGE_CONTACT "The Tellurion authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "offline globe for terrain, plans and visibility")
set(CPACK_PACKAGE_DESCRIPTION "Opens terrain and imagery as they are, lays plans on them, and gives
exact sight lines, viewsheds and radio coverage. It is a desktop viewer, a
command line, a C++ library and a Python module.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
# The libraries that are linked are found by dpkg-shlibdeps. These are loaded or read.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "mesa-vulkan-drivers | vulkan-icd, fontconfig, fonts-noto-core, proj-data, ca-certificates")
if(TELLURION_VIEWER)
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", qt6-qpa-plugins")
endif()
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ffmpeg, fonts-wqy-microhei, python3-numpy")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ
    GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
include(CPack)
