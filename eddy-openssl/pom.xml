<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.eddy</groupId>
    <artifactId>eddy-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>eddy-openssl</artifactId>
  <name>eddy-openssl</name>
  <description>TLS on the system's OpenSSL, through the foreign-function API</description>

  <dependencies>
    <dependency>
      <groupId>io.eddy</groupId>
      <artifactId>eddy-handlers</artifactId>
    </dependency>
    <dependency>
      <groupId>io.eddy</groupId>
      <artifactId>eddy-sim</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-handler</artifactId>
      <version>4.2.21.Final</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-tcnative-boringssl-static</artifactId>
      <version>2.0.86.Final</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <!-- The handlers' TLS tests run here again, where OpenSSL is the default provider. -->
              <compileSourceRoots combine.children="append">
                <root>${project.basedir}/../eddy-handlers/src/test/java/io/eddy/handler/ssl</root>
              </compileSourceRoots>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>release</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <!-- It exports nothing, so the module's own page is all that there is. -->
            <configuration><sourceFileExcludes combine.self="override"/></configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
    <profile>
      <!-- The variable names a folder with that version's lib and include. -->
      <id>also-on-openssl-3.5</id>
      <activation><property><name>env.EDDY_OPENSSL_3_5</name></property></activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <executions>
              <execution>
                <id>on-openssl-3.5</id>
                <goals><goal>test</goal></goals>
                <configuration>
                  <!-- It is slow, and about the pipeline. -->
                  <excludes><exclude>**/StartTlsTest.java</exclude><exclude>**/*$*</exclude></excludes>
                  <reportNameSuffix>3.5</reportNameSuffix>
                  <systemPropertyVariables>
                    <io.eddy.openssl.library>${env.EDDY_OPENSSL_3_5}/lib/libssl.so.3</io.eddy.openssl.library>
                    <eddy.libssl>3.5</eddy.libssl>
                  </systemPropertyVariables>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
