cmake_minimum_required(VERSION 3.25)
project(qt-widget LANGUAGES CXX)

find_package(Tellurion 0.1 REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Widgets)

add_executable(qt-widget main.cpp)
target_link_libraries(qt-widget PRIVATE Tellurion::Tellurion Qt6::Widgets)
