<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.dataxhive</groupId>
    <artifactId>datax-hive-engines</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>datax-hive-spark-parent</artifactId>
  <packaging>pom</packaging>
  <description>The Spark connector, and what tests it</description>

  <modules>
    <module>connector</module>
    <module>app</module>
    <module>tests</module>
  </modules>

  <properties>
    <spark.version>3.5.10</spark.version>
  </properties>

  <build>
    <!-- A module turns this step on by giving it a phase. -->
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <executions>
            <execution>
              <id>class-path</id>
              <phase>none</phase>
              <goals>
                <goal>build-classpath</goal>
              </goals>
              <configuration>
                <includeScope>runtime</includeScope>
                <outputFile>${project.build.directory}/classpath.txt</outputFile>
              </configuration>
            </execution>
          </executions>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
