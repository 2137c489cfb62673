// A WebGL program with its vertex attributes.

export class Program {
  /**
   * @param {WebGL2RenderingContext} gl
   * @param {string} vertex
   * @param {string} fragment
   */
  constructor(gl, vertex, fragment) {
    this.gl = gl;
    this.handle = gl.createProgram();
    this.layout = gl.createVertexArray();
    for (const [type, source] of new Map([
      [gl.VERTEX_SHADER, vertex],
      [gl.FRAGMENT_SHADER, fragment],
    ])) {
      const shader = gl.createShader(type);
      if (!shader) throw new Error("WebGL has stopped");
      gl.shaderSource(shader, `#version 300 es\nprecision highp float;\n${source}`);
      gl.compileShader(shader);
      gl.attachShader(this.handle, shader);
    }
    gl.linkProgram(this.handle);
    if (!gl.getProgramParameter(this.handle, gl.LINK_STATUS)) {
      throw new Error(`WebGL refused the shaders: ${gl.getProgramInfoLog(this.handle)}`);
    }
  }

  /**
   * @param {Record<string, number[]>} uniforms Each has three numbers.
   * @returns {void}
   */
  use(uniforms) {
    this.gl.useProgram(this.handle);
    this.gl.bindVertexArray(this.layout);
    for (const [name, value] of Object.entries(uniforms)) {
      this.gl.uniform3fv(this.gl.getUniformLocation(this.handle, name), value);
    }
  }

  /**
   * Makes a buffer from which attributes are read, one after the other.
   * @param {Record<string, number>} lengths How many numbers each attribute has.
   * @param {"vertex" | "instance"} each
   * @returns {(numbers: Float32Array) => void} A function that fills the buffer.
   */
  attributes(lengths, each) {
    const { gl } = this;
    const buffer = gl.createBuffer();
    const bytes = Float32Array.BYTES_PER_ELEMENT;
    const stride = Object.values(lengths).reduce((sum, length) => sum + length * bytes, 0);
    gl.bindVertexArray(this.layout);
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    let offset = 0;
    for (const [name, length] of Object.entries(lengths)) {
      const location = gl.getAttribLocation(this.handle, name);
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, length, gl.FLOAT, false, stride, offset);
      gl.vertexAttribDivisor(location, each === "instance" ? 1 : 0);
      offset += length * bytes;
    }
    return (numbers) => {
      gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
      gl.bufferData(gl.ARRAY_BUFFER, numbers, gl.DYNAMIC_DRAW);
    };
  }
}
