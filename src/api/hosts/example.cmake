# Builds the installed copy of the example NAME against the package in PREFIX, and runs it.
execute_process(COMMAND ${CMAKE_COMMAND} --fresh --log-level=WARNING -G ${GENERATOR} -B ${NAME}
                        -S ${PREFIX}/share/tellurion/examples/library/${NAME}
                        -DCMAKE_PREFIX_PATH=${PREFIX} -DCMAKE_CXX_COMPILER=${CXX}
                        "-DCMAKE_CXX_FLAGS=-Wall -Wextra -Werror"
                COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${CMAKE_COMMAND} --build ${NAME} COMMAND_ERROR_IS_FATAL ANY)

set(picture ${CMAKE_CURRENT_BINARY_DIR}/${NAME}.png)
file(REMOVE ${picture})
execute_process(COMMAND ${NAME}/${NAME} ${ARGUMENTS} ${picture} OUTPUT_VARIABLE printed
                COMMAND_ERROR_IS_FATAL ANY)
if(NOT printed MATCHES "${EXPECTED}")
  message(FATAL_ERROR "It printed:\n${printed}")
endif()
# A blank picture packs into a few kilobytes.
file(SIZE ${picture} bytes)
if(bytes LESS 100000)
  message(FATAL_ERROR "${picture} has only ${bytes} bytes.")
endif()
