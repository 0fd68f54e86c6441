<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.dataxhive</groupId>
    <artifactId>datax-hive-spark-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>datax-hive-spark-app</artifactId>
  <description>Spark with its own Hive, the example, and the application that the tests and the benchmark drive</description>

  <build>
    <finalName>app</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>class-path</id>
            <phase>package</phase>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>spark3</id>
      <activation>
        <activeByDefault>true</activeByDefault>
      </activation>
      <dependencies>
        <dependency>
          <groupId>org.apache.spark</groupId>
          <artifactId>spark-hive_2.12</artifactId>
          <version>${spark.version}</version>
        </dependency>
        <!-- The versions in Spark's own download. Maven would pick older ones, and Spark log nothing. -->
        <dependency>
          <groupId>org.slf4j</groupId>
          <artifactId>slf4j-api</artifactId>
          <version>2.0.7</version>
        </dependency>
        <dependency>
          <groupId>com.fasterxml.jackson.core</groupId>
          <artifactId>jackson-core</artifactId>
          <version>2.15.2</version>
        </dependency>
      </dependencies>
    </profile>
    <profile>
      <!-- The tests run on Spark 4. The connector is still the one jar, compiled against 3.5. -->
      <id>spark4</id>
      <properties>
        <spark4.version>4.3.0</spark4.version>
        <lint>all,-options,-classfile</lint>
      </properties>
      <dependencies>
        <dependency>
          <groupId>org.apache.spark</groupId>
          <artifactId>spark-hive_2.13</artifactId>
          <version>${spark4.version}</version>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
