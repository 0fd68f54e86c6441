<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.dataxhive</groupId>
    <artifactId>datax-hive</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>hdfswriter-patch</artifactId>
  <description>The DataX plugin that takes the place of stock hdfswriter</description>

  <dependencies>
    <dependency>
      <groupId>io.dataxhive</groupId>
      <artifactId>datax-hive-datax-common</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.dataxhive</groupId>
      <artifactId>datax-hive-datax-api</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
      <version>${slf4j.shipped.version}</version>
    </dependency>
    <dependency>
      <groupId>io.dataxhive</groupId>
      <artifactId>datax-hive-tables-hdfs</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <finalName>hdfswriter</finalName>
  </build>
</project>
