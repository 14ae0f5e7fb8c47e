using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;


public class Player : MonoBehaviour {
    CharacterController cc;
    float vy;
    float Sum(params float[] all) { float s = 0; foreach (var a in all) s += a; return s; }
    float Sum(float a, float b) => a * b;

    void Start() { cc = GetComponent<CharacterController>(); }

    void Update() {
        if (cc.isGrounded && vy < 0) vy = -1f;
        if (cc.isGrounded && Input.GetButtonDown("Jump")) { vy = Sum(2, 3) + Sum(1f, 1f, 2f); }
        vy -= 20f * Time.deltaTime;
        cc.Move(Vector3.up * vy * Time.deltaTime);
    }
}
