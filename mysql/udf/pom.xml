<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.dataxhive</groupId>
    <artifactId>datax-hive-mysql</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>datax-hive-mysql-udf</artifactId>
  <description>Hive functions that write to MySQL</description>
</project>
