<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.dataxhive</groupId>
    <artifactId>datax-hive</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>datax-hive-engines</artifactId>
  <packaging>pom</packaging>
  <description>The same writer on Spark and Flink</description>

  <modules>
    <module>spark</module>
    <module>flink</module>
  </modules>
</project>
