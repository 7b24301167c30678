garrison_library(viewport QT PUBLIC garrison-geometry Qt6::OpenGLWidgets)

file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/shaders/*)
garrison_embed(garrison-viewport shaderFiles ${shaders})
