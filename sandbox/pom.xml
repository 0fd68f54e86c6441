<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.dataxhive</groupId>
    <artifactId>datax-hive</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>datax-hive-sandbox</artifactId>
  <packaging>pom</packaging>
  <description>Real Hive, HDFS and Kerberos on loopback, and a job runner, for the demo and the tests</description>

  <modules>
    <module>runner</module>
    <module>server</module>
    <module>hive3</module>
    <module>hive4</module>
    <module>hadoop</module>
    <module>cli</module>
    <module>tests</module>
  </modules>

  <build>
    <!-- A module turns one of these steps on by giving it a phase. -->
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
            <execution>
              <!-- The metastore's Derby schema is in no jar. This archive has those up to Hive 4.0. -->
              <id>metastore-schema</id>
              <phase>none</phase>
              <goals>
                <goal>unpack</goal>
              </goals>
              <configuration>
                <artifactItems>
                  <artifactItem>
                    <groupId>org.apache.hive</groupId>
                    <artifactId>hive-standalone-metastore-server</artifactId>
                    <version>4.0.1</version>
                    <type>tar.gz</type>
                    <classifier>bin</classifier>
                    <includes>${hive.schema.scripts}</includes>
                    <fileMappers>
                      <org.codehaus.plexus.components.io.filemappers.FlattenFileMapper/>
                    </fileMappers>
                  </artifactItem>
                </artifactItems>
                <outputDirectory>${project.build.outputDirectory}</outputDirectory>
              </configuration>
            </execution>
          </executions>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <!-- Hive 2 is built, and downloaded, only for a run that asks for it. -->
  <profiles>
    <profile>
      <id>hive-2.1</id>
      <activation>
        <property>
          <name>sandbox.hive</name>
          <value>2.1</value>
        </property>
      </activation>
      <modules>
        <module>hive2</module>
      </modules>
    </profile>
    <profile>
      <id>hive-2.3</id>
      <activation>
        <property>
          <name>sandbox.hive</name>
          <value>2.3</value>
        </property>
      </activation>
      <modules>
        <module>hive2</module>
      </modules>
    </profile>
  </profiles>
</project>
