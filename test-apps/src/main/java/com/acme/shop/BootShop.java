package com.acme.shop;

import com.acme.console.Console;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.web.servlet.ServletContextInitializer;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetailsService;
import org.springframework.security.web.SecurityFilterChain;

/** The {@link Shop} in Spring Boot, where Spring Security guards the members' pages with a form. */
@EnableAutoConfiguration
public final class BootShop {
  private final Environment environment;

  public static void main(String[] arguments) throws Exception {
    Console.serve(SpringApplication.run(BootShop.class, arguments).getBean(BootShop.class));
    System.exit(0);
  }

  BootShop(Environment environment) {
    this.environment = environment;
  }

  public String port() {
    return environment.getProperty("local.server.port");
  }

  @Bean
  static ServletContextInitializer shop() {
    return context -> new Shop().onStartup(null, context);
  }

  @Bean
  static UserDetailsService members() {
    return name -> User.withUsername(name).password("{noop}" + Shop.PASSWORD).roles("M").build();
  }

  @Bean
  static SecurityFilterChain security(HttpSecurity http) throws Exception {
    return http.securityMatcher(
            request -> request.getRequestURI().matches("/shop/(login|members/.*)"))
        .authorizeHttpRequests(requests -> requests.anyRequest().authenticated())
        .formLogin(Customizer.withDefaults())
        .csrf(csrf -> csrf.disable())
        .build();
  }
}
