add_library(garrison-link STATIC)
garrison_sources(garrison-link QT FOLDERS socket)
target_link_libraries(garrison-link PUBLIC garrison-base Qt6::WebSockets)

# Qt's own HTTP server is under the GPL alone.
find_package(microhttpd REQUIRED)
add_library(garrison-pages STATIC)
garrison_sources(garrison-pages FOLDERS pages)
target_link_libraries(garrison-pages PUBLIC garrison-base PRIVATE microhttpd::microhttpd)
