<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.dataxhive</groupId>
    <artifactId>datax-hive-sandbox</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>datax-hive-sandbox-server</artifactId>
  <description>What the sandbox's server processes share</description>

  <dependencies>
    <dependency>
      <groupId>io.dataxhive</groupId>
      <artifactId>datax-hive-formats</artifactId>
      <version>${project.version}</version>
      <exclusions>
        <exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <!-- Only the Hive modules use these, and each brings its own versions. -->
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client-api</artifactId>
      <version>${hadoop.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.hive</groupId>
      <artifactId>hive-exec</artifactId>
      <version>${hive.client.version}</version>
      <classifier>core</classifier>
      <scope>provided</scope>
      <exclusions>
        <exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.derby</groupId>
      <artifactId>derbytools</artifactId>
      <version>10.14.2.0</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
