# It needs Spark to run, so it is built only when it is asked for.
add_executable(on_spark EXCLUDE_FROM_ALL on_spark.cpp)
target_link_libraries(on_spark PRIVATE relalg::compiled relalg_unoptimized)
